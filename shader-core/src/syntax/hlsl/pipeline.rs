//! Declarations that describe a Direct3D pipeline. In Vulkan the application does that, so they are passed over.

use super::HlslParser;
use super::word::Word;
use crate::preprocess::TokenKind;
use crate::symbol::NameTable;

#[derive(Clone, Copy)]
enum Description {
    /// Of ray tracing, such as `TriangleHitGroup name = { … };`.
    Subobject,
    /// Of the effects framework, as is the next.
    Technique,
    Object,
}

static DESCRIPTIONS: NameTable<Description, 64> = {
    use Description::*;
    NameTable::new(&[
        ("StateObjectConfig", Subobject),
        ("GlobalRootSignature", Subobject),
        ("LocalRootSignature", Subobject),
        ("SubobjectToExportsAssociation", Subobject),
        ("RaytracingShaderConfig", Subobject),
        ("RaytracingPipelineConfig", Subobject),
        ("RaytracingPipelineConfig1", Subobject),
        ("TriangleHitGroup", Subobject),
        ("ProceduralPrimitiveHitGroup", Subobject),
        ("technique", Technique),
        ("technique10", Technique),
        ("technique11", Technique),
        ("BlendState", Object),
        ("DepthStencilState", Object),
        ("RasterizerState", Object),
        ("DepthStencilView", Object),
        ("RenderTargetView", Object),
        ("VertexShader", Object),
        ("HullShader", Object),
        ("DomainShader", Object),
        ("GeometryShader", Object),
        ("PixelShader", Object),
        ("ComputeShader", Object),
        ("texture", Object),
        ("Texture", Object),
    ])
};

impl HlslParser<'_, '_> {
    /// Says whether one came next.
    pub(super) fn skip_pipeline_description(&mut self) -> bool {
        // The shader may have a type of its own with such a name.
        let Some(Word::Identifier { is_type: false, .. }) = self.word() else { return false };
        let Some(&description) = DESCRIPTIONS.get(&self.session.names, self.token.text) else { return false };
        let (span, is_named) = (self.token.span, self.peek(1).kind == TokenKind::Name);
        let what = match (description, self.peek(1 + usize::from(is_named)).kind) {
            (Description::Subobject, TokenKind::Equal) if self.peek(3).kind == TokenKind::OpenBrace => None,
            (Description::Technique, TokenKind::OpenBrace | TokenKind::Less) => Some("a technique"),
            (Description::Object, next) if is_named && !matches!(next, TokenKind::OpenParen | TokenKind::Name) => {
                Some("an object of an effect")
            }
            _ => return false,
        };
        if let Some(what) = what {
            self.session
                .reports
                .warning(span, format!("{what} has no effect"))
                .note("the application builds pipelines");
        }
        self.skip_to_end_of_description();
        true
    }

    /// That is a `;` outside the annotations, or the end of a part in braces.
    fn skip_to_end_of_description(&mut self) {
        loop {
            match self.token.kind {
                TokenKind::Less => self.skip_enclosed(TokenKind::Less, TokenKind::Greater),
                TokenKind::OpenBrace => return self.skip_enclosed(TokenKind::OpenBrace, TokenKind::CloseBrace),
                TokenKind::Semicolon | TokenKind::CloseBrace | TokenKind::End => {
                    return self.expect(TokenKind::Semicolon);
                }
                _ => _ = self.advance(),
            }
        }
    }
}
